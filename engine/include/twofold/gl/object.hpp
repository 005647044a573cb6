#pragma once

#include <cstdint>
#include <utility>

namespace twofold::gl {

/// The kinds of OpenGL object.
enum class ObjectKind : std::uint8_t {
    Buffer,
    VertexArray,
    Texture,
    Sampler,
    Renderbuffer,
    Framebuffer,
    VertexShader,
    FragmentShader,
    Program,
};

/// Owns one OpenGL object by its name. This class is the only place where such objects are created and deleted.
class Object {
public:
    explicit Object(ObjectKind kind);
    ~Object();
    Object(Object&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;

    /// The name is 0 after the object has been moved from.
    [[nodiscard]] unsigned name() const { return name_; }

private:
    ObjectKind kind_;
    unsigned name_ = 0;
};

} // namespace twofold::gl

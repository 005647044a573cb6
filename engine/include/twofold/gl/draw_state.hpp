#pragma once

namespace twofold::gl {

/// How triangles become pixels. The defaults suit a solid object.
struct DrawState {
    /// Passes what is no farther than what is there.
    bool depthTest = true;
    bool depthWrite = true;
    bool cullBackFaces = true;
    /// As they are under a mirror.
    bool frontIsClockwise = false;
    /// Lays colours that are premultiplied by alpha over what is there.
    bool blend = false;
    /// With `cullBackFaces`, nothing is left of a triangle.
    bool cullFrontFaces = false;
    /// Keeps what lies outside the near and far planes, at their depth.
    bool clampDepth = false;
    /// Draws only their edges.
    bool wireframe = false;

    bool operator==(const DrawState&) const = default;
};

/// For the draws that follow.
void setDrawState(const DrawState& state);

} // namespace twofold::gl

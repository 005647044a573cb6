#include <twofold/app/headless_context.hpp>

#include <twofold/gl/context.hpp>
#include <twofold/math/error.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>

#include <array>
#include <string_view>
#include <vector>

namespace twofold {
namespace {

bool hasEglExtension(const char* list, std::string_view name) {
    return list != nullptr && fmt::format(" {} ", list).find(fmt::format(" {} ", name)) != std::string::npos;
}

template <class Function> Function eglFunction(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// Displays that need no window system, best first. Mesa's surfaceless one picks a GPU or software by itself, but
/// knows nothing of other vendors' drivers, which are reached as devices.
std::vector<EGLDisplay> windowlessDisplays() {
    const char* extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    const auto getDisplay = eglFunction<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    const auto queryDevices = eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto queryDevice = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    if (!hasEglExtension(extensions, "EGL_EXT_platform_base")) {
        return {};
    }

    std::vector<EGLDisplay> displays;
    std::vector<EGLDisplay> fallbacks;
    if (hasEglExtension(extensions, "EGL_MESA_platform_surfaceless")) {
        fallbacks.push_back(getDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
    }
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (hasEglExtension(extensions, "EGL_EXT_platform_device")) {
        queryDevices(static_cast<EGLint>(devices.size()), devices.data(), &count);
    }
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
        const bool nvidia = hasEglExtension(queryDevice(devices[i], EGL_EXTENSIONS), "EGL_NV_device_cuda");
        (nvidia ? displays : fallbacks).push_back(getDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    displays.insert(displays.end(), fallbacks.begin(), fallbacks.end());
    return displays;
}

EGLContext createCoreContext(EGLDisplay display) {
    constexpr auto needs = std::to_array<EGLint>({
        EGL_SURFACE_TYPE,
        EGL_PBUFFER_BIT, //
        EGL_RENDERABLE_TYPE,
        EGL_OPENGL_BIT, //
        EGL_NONE,
    });
    constexpr auto version = std::to_array<EGLint>({
        EGL_CONTEXT_MAJOR_VERSION,
        3, //
        EGL_CONTEXT_MINOR_VERSION,
        3, //
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, //
        EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE,
        EGL_TRUE, //
        EGL_NONE,
    });
    EGLConfig config = nullptr;
    EGLint configs = 0;
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE ||
        eglChooseConfig(display, needs.data(), &config, 1, &configs) == EGL_FALSE || configs == 0) {
        return EGL_NO_CONTEXT;
    }
    return eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
}

} // namespace

/// The display is never terminated: EGL shares it within the process and does not count its users.
class HeadlessContext::Egl {
public:
    Egl() {
        for (EGLDisplay display : windowlessDisplays()) {
            if (EGLContext context = createCoreContext(display); context != EGL_NO_CONTEXT) {
                own_ = {display, context};
                return;
            }
        }
        throw Error("cannot draw without a window, as no EGL driver offers OpenGL 3.3: install the GPU's driver, or "
                    "Mesa's software one (on Debian and Ubuntu: apt install libegl-mesa0 libgl1-mesa-dri)");
    }

    ~Egl() {
        if (eglGetCurrentContext() == own_.context && !previous_.makeCurrent()) {
            eglMakeCurrent(own_.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(own_.display, own_.context);
    }

    Egl(const Egl&) = delete;
    Egl& operator=(const Egl&) = delete;

    void makeCurrent() const {
        if (!own_.makeCurrent()) {
            throw Error(fmt::format("cannot make the headless context current (EGL error {:#x}): release it on other "
                                    "threads, and release any window's context on this one",
                                    eglGetError()));
        }
    }

private:
    struct Binding {
        EGLDisplay display = EGL_NO_DISPLAY;
        EGLContext context = EGL_NO_CONTEXT;

        [[nodiscard]] bool makeCurrent() const {
            return context != EGL_NO_CONTEXT &&
                   eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
        }
    };

    Binding previous_{eglGetCurrentDisplay(), eglGetCurrentContext()};
    Binding own_;
};

HeadlessContext::HeadlessContext() : egl_(std::make_unique<Egl>()) {
    makeCurrent();
    gl::loadFunctions(eglGetProcAddress);
}

HeadlessContext::~HeadlessContext() = default;
HeadlessContext::HeadlessContext(HeadlessContext&& other) noexcept = default;
HeadlessContext& HeadlessContext::operator=(HeadlessContext&& other) noexcept = default;

void HeadlessContext::makeCurrent() const {
    egl_->makeCurrent();
}

} // namespace twofold

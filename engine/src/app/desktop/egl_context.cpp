#include "app/unseen_context.hpp"

#ifdef TWOFOLD_HAS_EGL

#include "app/context_api.hpp"
#include "gl/dialect.hpp"

#include <twofold/base/error.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include <array>
#include <string_view>
#include <utility>
#include <vector>

namespace twofold::detail {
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
    for (std::size_t i = 0; std::cmp_less(i, count); ++i) {
        const bool nvidia = hasEglExtension(queryDevice(devices[i], EGL_EXTENSIONS), "EGL_NV_device_cuda");
        (nvidia ? displays : fallbacks).push_back(getDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    displays.insert(displays.end(), fallbacks.begin(), fallbacks.end());
    return displays;
}

EGLContext createContext(EGLDisplay display, ContextApi api) {
    const bool es = api == ContextApi::Es;
    const auto needs = std::to_array<EGLint>({
        EGL_SURFACE_TYPE,
        EGL_PBUFFER_BIT, //
        EGL_RENDERABLE_TYPE,
        es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, //
        EGL_NONE,
    });
    EGLint major = 0;
    EGLint minor = 0;
    EGLConfig config = nullptr;
    EGLint configs = 0;
    if (eglInitialize(display, &major, &minor) == EGL_FALSE ||
        eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_FALSE ||
        eglChooseConfig(display, needs.data(), &config, 1, &configs) == EGL_FALSE || configs == 0) {
        return EGL_NO_CONTEXT;
    }
    if (es) {
        constexpr auto esVersion = std::to_array<EGLint>({EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
        return eglCreateContext(display, config, EGL_NO_CONTEXT, esVersion.data());
    }
    // EGL 1.4 takes these from EGL_KHR_create_context, in which only forward compatibility has another attribute.
    const bool egl15 = major > 1 || minor >= 5;
    const auto version = std::to_array<EGLint>({
        EGL_CONTEXT_MAJOR_VERSION,
        3, //
        EGL_CONTEXT_MINOR_VERSION,
        3, //
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, //
        egl15 ? EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE : EGL_CONTEXT_FLAGS_KHR,
        egl15 ? EGL_TRUE : EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR, //
        EGL_NONE,
    });
    return eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
}

/// The display is never terminated: EGL shares it within the process and does not count its users.
class EglContext final : public UnseenContext {
public:
    EglContext(EGLDisplay display, EGLContext context) : own_{display, context} {}

    ~EglContext() override {
        if (eglGetCurrentContext() == own_.context) {
            if (previous_.makeCurrent()) {
                gl::followCurrentContext(eglGetProcAddress);
            } else {
                eglMakeCurrent(own_.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            }
        }
        eglDestroyContext(own_.display, own_.context);
    }

    void makeCurrent() const override {
        if (!own_.makeCurrent()) {
            throw Error(fmt::format("cannot make the headless context current (EGL error {:#x}): release it on other "
                                    "threads, and release any window's context on this one",
                                    eglGetError()));
        }
    }

    [[nodiscard]] gl::Loader loader() const override { return eglGetProcAddress; }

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

} // namespace

std::unique_ptr<UnseenContext> makeEglContext(bool openGlEs) {
    // A GPU that has only OpenGL ES comes before a software device that has both.
    for (EGLDisplay display : windowlessDisplays()) {
        for (const ContextApi api : apisToTry(openGlEs)) {
            if (EGLContext context = createContext(display, api); context != EGL_NO_CONTEXT) {
                return std::make_unique<EglContext>(display, context);
            }
        }
    }
    return nullptr;
}

} // namespace twofold::detail

#else

std::unique_ptr<twofold::detail::UnseenContext> twofold::detail::makeEglContext(bool /*openGlEs*/) {
    return nullptr;
}

#endif

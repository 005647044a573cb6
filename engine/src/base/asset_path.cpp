#include <twofold/base/asset_path.hpp>

#include <twofold/base/error.hpp>

#include <cstdint>
#include <string>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace twofold {
namespace {

std::filesystem::path executablePath(std::error_code& failure) {
#ifdef _WIN32
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    return std::filesystem::canonical(name, failure);
#elif defined(__APPLE__)
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string name(size, '\0');
    _NSGetExecutablePath(name.data(), &size);
    return std::filesystem::canonical(name.c_str(), failure);
#elif defined(TWOFOLD_WEB)
    failure.clear();
    return "/program"; // A page's assets are packed at the root of its files.
#else
    // It has no links in it. Its folder is right even after a new build has replaced the program.
    return std::filesystem::read_symlink("/proc/self/exe", failure);
#endif
}

} // namespace

std::filesystem::path assetPath(const std::filesystem::path& relative) {
    std::error_code failure;
    const std::filesystem::path program = executablePath(failure);
    if (failure) {
        throw Error("the program's own folder cannot be found: " + failure.message());
    }
    return program.parent_path() / relative;
}

} // namespace twofold

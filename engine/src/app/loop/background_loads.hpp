#pragma once

#include "base/background_work.hpp"

#include <twofold/base/error.hpp>
#include <twofold/io/gltf.hpp>

#include <cstdint>
#include <functional>
#include <future>
#include <list>

namespace twofold {

/// Files that are being read in the background. Its destructor waits for them.
class BackgroundLoads {
public:
    enum class Wait : std::uint8_t { No, Yes };

    /// `onFinished` is called from the background, once a file can be delivered.
    explicit BackgroundLoads(std::function<void()> onFinished) : onFinished_(std::move(onFinished)) {}

    void start(const std::filesystem::path& file, const gltf::LoadOptions& options,
               std::function<void(gltf::Asset)> onLoaded, std::function<void(const Error&)> onError);
    /// Calls the callbacks of the files that have been read.
    void deliver(Wait wait);

private:
    struct Load {
        std::function<void(gltf::Asset)> onLoaded;
        std::function<void(const Error&)> onError;
        std::future<gltf::Asset> asset;
        BackgroundWork work;
    };

    std::function<void()> onFinished_;
    std::list<Load> loads_;
};

} // namespace twofold

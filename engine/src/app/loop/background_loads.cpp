#include "app/loop/background_loads.hpp"

#include "base/print_warnings.hpp"

#include <chrono>
#include <memory>
#include <optional>
#include <utility>

namespace twofold {

void BackgroundLoads::start(const std::filesystem::path& file, const gltf::LoadOptions& options,
                            std::function<void(gltf::Asset)> onLoaded, std::function<void(const Error&)> onError) {
    const auto read =
        std::make_shared<std::packaged_task<gltf::Asset()>>([file, options] { return gltf::load(file, options); });
    std::future<gltf::Asset> asset = read->get_future();
    BackgroundWork work([this, read] {
        (*read)();
        onFinished_();
    });
    loads_.push_back({std::move(onLoaded), std::move(onError), std::move(asset), std::move(work)});
}

void BackgroundLoads::deliver(Wait wait) {
    // Those that the callbacks start are left for the next frame.
    for (std::size_t left = loads_.size(); left > 0; --left) {
        if (wait == Wait::No && loads_.front().asset.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            loads_.splice(loads_.end(), loads_, loads_.begin());
            continue;
        }
        Load load = std::move(loads_.front());
        loads_.pop_front();
        load.work.wait();
        std::optional<gltf::Asset> asset;
        try {
            asset = load.asset.get();
        } catch (const Error& error) {
            if (!load.onError) {
                throw;
            }
            load.onError(error);
        }
        if (asset && load.onLoaded) {
            printWarnings(asset->warnings);
            load.onLoaded(std::move(*asset));
        }
    }
}

} // namespace twofold

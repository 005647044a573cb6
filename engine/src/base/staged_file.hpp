#pragma once

#include "base/files.hpp"

#include <optional>

// Writing files so that a failure, an interruption or another writer costs nobody their work.
namespace twofold {

/// The file that `path` names once its own symbolic links are followed. It need not exist.
[[nodiscard]] std::filesystem::path followLinks(std::filesystem::path path);

/// Whether it is marked so, which even the superuser is held to, or this user may not write to it.
[[nodiscard]] bool isReadOnly(const std::filesystem::path& file);

/// While one exists, the signals that ask a program to stop wait, in this thread. It changes no handler.
class SignalBlock {
public:
    SignalBlock();
    ~SignalBlock();
    SignalBlock(const SignalBlock&) = delete;
    SignalBlock& operator=(const SignalBlock&) = delete;
};

/// Makes Twofold's writers in one folder take turns. It is only advice: where the system has no such lock, or another
/// holds it for seconds, the work goes on without.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    [[maybe_unused]] int descriptor_ = -1;
};

/// A file that is written aside, and then takes its target's place whole or not at all.
///
/// On Linux it has no name until then, so that nothing is left even if the program is killed. Elsewhere it has a
/// temporary name, and signals are blocked for as long as it does.
class StagedFile {
public:
    /// The file is `parts`, end to end. It gets the owner and permissions of `like`, by default of its target, if that
    /// exists. A link stays, and what it names is replaced. Throws Error if the target is read-only.
    StagedFile(const std::filesystem::path& target, std::span<const ByteView> parts,
               const std::filesystem::path& like = {});
    ~StagedFile() { discard(); }
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    /// Where it can be read until it is committed.
    [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }
    /// Gives it a temporary name, so that it need not stay open.
    void close();
    void commit();
    /// Returns false, and changes nothing, if the target exists. Of several that race for a name, exactly one wins.
    [[nodiscard]] bool commitIfNew();

private:
    void open(bool isPrivate);
    void discard();

    std::filesystem::path target_;
    std::filesystem::path temporary_;
    File file_;
    /// There for as long as it has a temporary name.
    std::optional<SignalBlock> named_;
};

} // namespace twofold

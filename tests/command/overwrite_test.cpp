#include "command/command_test.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace twofold::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Runs the command at a terminal of its own, with a second model beside the first.
class Overwrite : public Command {
protected:
    Overwrite() { write("second.glb", "mine"); }

    /// All that the terminal showed is in `errors`.
    [[nodiscard]] Outcome runAtTerminal(const std::string& arguments, const std::string& typed) const {
        const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
        EXPECT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
        const std::string device = ptsname(terminal);
        const int kept = open(device.c_str(), O_RDWR | O_NOCTTY);
        EXPECT_EQ(::write(terminal, typed.data(), typed.size()), typed.size());
        const int status = std::system(("cd '" + folder.string() + "' && '" TWOFOLD_COMMAND "' <" + device + " 2>" +
                                        device + " >stdout.txt " + arguments)
                                           .c_str());
        close(kept);
        std::string shown;
        for (char letter = 0; ::read(terminal, &letter, 1) == 1;) {
            shown += letter;
        }
        close(terminal);
        return {WEXITSTATUS(status), read("stdout.txt"), shown};
    }
};

TEST_F(Overwrite, AtATerminalAnotherModelIsReplacedOnlyAfterAYes) {
    for (const char* typed : {"n\n", "\n", "yellow\n", "\x04"}) {
        const Outcome outcome = runAtTerminal("collapse *.glb", typed);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, testing::AllOf(HasSubstr("replace second.glb"), HasSubstr("--force")));
        EXPECT_EQ(read("second.glb"), "mine");
    }
    EXPECT_EQ(runAtTerminal("collapse *.glb", "Y\n").status, 0);
    EXPECT_THAT(read("second.glb"), testing::StartsWith("glTF"));
}

TEST_F(Overwrite, NobodyIsAskedAboutTheInputANewFileAScriptOrWithForce) {
    for (const char* arguments : {"in.glb ./in.glb", "in.glb new.glb", "in.glb second.glb --force",
                                  "in.glb second.glb </dev/null", "in.glb second.glb 2>/dev/null"}) {
        const Outcome outcome = runAtTerminal(std::string("collapse ") + arguments, "n\n");
        EXPECT_EQ(outcome.status, 0) << arguments;
        EXPECT_THAT(outcome.errors, Not(HasSubstr("[y/N]"))) << arguments;
    }
    EXPECT_THAT(read("second.glb"), testing::StartsWith("glTF"));
}

TEST_F(Overwrite, ATerminalShowsABatchsProgressAndGetsNoBinaryFile) {
    EXPECT_THAT(runAtTerminal("convert *.glb --out-dir out", "").errors, HasSubstr("\r1 of 2 files"));
    EXPECT_THAT(runAtTerminal("convert in.glb - >&2", "").errors, HasSubstr("redirect it"));
}

} // namespace
} // namespace twofold::test

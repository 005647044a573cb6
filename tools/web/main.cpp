// twofold.html: the editor as a web page.

#include <twofold/importers/importers.hpp>
#include <twofold/ui/editor.hpp>

int main() {
    using namespace twofold;
    return ui::runEditor({.loader = {importers::load, importers::fileEndings()}});
}

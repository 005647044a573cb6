# Debian's source packages, which stand in for the downloads of third_party/fetch.cmake. It is sourced after setup.sh,
# and keeps its files in $work.

# apt-get with lists of its own, of sources and of Arm packages, so that the system's settings stay as they are.
own_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$work/apt/sources.list" -o Dir::Etc::SourceParts=- -o Dir::Cache="$work/apt" \
    -o Dir::State::Lists="$work/apt/lists" -o APT::Architectures::=arm64 -o Acquire::Languages=none "$@"
}

# Not every mirror has the security archive's sources, and its fixes reach the main one with each point release.
update_own_apt() {
  mkdir -p "$work/apt/lists/partial"
  apt-get indextargets --format '$(ORIGIN) $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
    sed -n 's/^Debian \(.*\)/deb-src \1\ndeb [arch=arm64] \1/p' | grep -v '^deb-src.*security' | sort -u >"$work/apt/sources.list"
  [ -s "$work/apt/sources.list" ] || { echo "This needs Debian, after an apt-get update." >&2; return 1; }
  quietly own_apt update
}

# Unpacks the source of each dependency, and fills `from_sources` with the CMake arguments that select them.
# The arguments are more dependencies, each as its name in fetch.cmake, a colon, and its source package.
get_sources() {
  local pair name updated=
  from_sources=()
  for pair in cli11:cli11 fmt:fmtlib glm:glm highway:highway imgui:imgui json:nlohmann-json3 simdjson:simdjson \
    stb:libstb turbojpeg:libjpeg-turbo utf8proc:utf8proc "$@"; do
    name=${pair%:*}
    if [ ! -d "$work/sources/$name" ]; then
      [ -n "$updated" ] || update_own_apt
      updated=yes
      mkdir -p "$work/sources/archives/$name"
      (cd "$work/sources/archives/$name" && quietly own_apt source --download-only --only-source "${pair#*:}" &&
        quietly dpkg-source --extract --skip-patches ./*.dsc "$work/sources/$name")
    fi
    from_sources+=("-DFETCHCONTENT_SOURCE_DIR_TWOFOLD_${name^^}=$work/sources/$name")
  done
}

# The same for a dependency that only a later Debian has, perhaps in a FOLDER of another program's source.
# Usage: get_later_source NAME SUITE PACKAGE [FOLDER]
get_later_source() {
  local sources=$work/sources/$1 address file hash
  if [ ! -d "$sources" ]; then
    local work=$work/$2
    mkdir -p "$work/apt/lists/partial" "$work/$1"
    apt-get indextargets --format '$(ORIGIN) $(REPO_URI)' 'Identifier: Packages' | grep -v security |
      sed -n "s/^Debian \(.*\)/deb-src \1 $2 main/p" | sort -u >"$work/apt/sources.list"
    quietly own_apt update || return
    # Only the makers' archive is needed, and a mirror keeps it longer than each of Debian's revisions.
    read -r address file _ hash < <(own_apt source --print-uris --only-source "$3" | grep -E '\.orig\.tar\.[a-z]+ ') || return
    quietly /usr/lib/apt/apt-helper download-file "${address//\'/}" "$work/$file" "$hash" || return
    tar --extract --file "$work/$file" --directory "$work/$1" --strip-components=1 --wildcards "*/${4:-*}" || return
    mv "$work/$1/${4:-}" "$sources"
  fi
  from_sources+=("-DFETCHCONTENT_SOURCE_DIR_TWOFOLD_${1^^}=$sources")
}

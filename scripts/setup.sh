# What the scripts share. It is sourced, and writes only to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Runs a command. It shows all the output if that fails, and otherwise only why twofold::physics is left out.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" >&2; return 1; }
  [ -z "${wants_physics:-}" ] || grep -F 'twofold::physics is left out' <<<"$output" >&2 || true
}

# Configures build/ with the release preset and the given arguments. What another generator left there is replaced.
# Jolt is not downloaded unless the arguments ask for it.
configure_release() {
  local fresh=
  [ -f "$root/build/build.ninja" ] || fresh=--fresh
  quietly cmake -S "$root" --preset release $fresh -DTWOFOLD_FETCH_JOLT=OFF "$@"
}

# Installs conda-forge's Jolt into build/jolt, where CMake looks for it, if there is a micromamba. Its dependencies are
# left out: the system's libstdc++ is new enough, and conda's would be loaded in its place.
install_jolt() {
  wants_physics=yes
  [ ! -f "$root/build/jolt/include/Jolt/Jolt.h" ] && command -v micromamba >/dev/null || return 0
  echo "Installing Jolt from conda-forge into build/jolt" >&2
  rm -rf "$root/build/jolt"
  quietly timeout 300 micromamba create --yes --prefix "$root/build/jolt" --override-channels --channel conda-forge \
    --no-deps jolt-physics=5.5.0 || echo "That failed, so CMake will look for Jolt elsewhere." >&2
}

# Installs what is missing of the given groups in scripts/packages. Without apt, it lists them before the first build.
install_packages() {
  local group names package packages=() missing=() as_root=()
  while read -r group names; do
    if [[ -n $group && " $* " == *" $group "* ]]; then
      for package in $names; do packages+=("$package"); done
    fi
  done <"$root/scripts/packages"

  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    [ -f "$root/build/build.ninja" ] ||
      echo "This system has no apt. Twofold needs its equivalents of these Debian packages: ${packages[*]}" >&2
    return 0
  fi

  for package in "${packages[@]}"; do
    [[ $(dpkg-query --show --showformat ' ${db:Status-Status}' "$package" 2>/dev/null) == *" installed"* ]] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing these Debian packages: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || { echo "There is no sudo here: install them as root, then run this again." >&2; return 1; }
    as_root=(sudo)
  fi
  # One unreachable source must not stop an install that the others can serve.
  "${as_root[@]}" apt-get update -qq >&2 || true
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

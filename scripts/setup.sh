# What the scripts share. It is sourced, and writes only to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" >&2; return 1; }
}

# Configures build/ with the release preset and the given arguments. What another generator left there is replaced.
configure_release() {
  local fresh=
  [ -f "$root/build/build.ninja" ] || fresh=--fresh
  quietly cmake -S "$root" --preset release $fresh "$@"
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

#!/usr/bin/env bash
# usage: manual.sh BUILD NAME
#
# Follows the links of the README and the manual.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
cd "$tests/.."
shopt -s globstar
pages=(./*.md docs/**/*.md)

# shellcheck disable=SC2016 # the backquotes are Markdown's
prose() { sed '/^```/,/^```/d; /^    /d' "$1"; }

links() { prose "$1" | grep -oE '\]\([^)]*\)' | sed -E 's/^..(.*).$/\1/; /^https?:/d' || true; }

# As GitHub names them.
anchors() { prose "$1" | sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}'; }

test_links_and_anchors_exist() {
  local page link target
  for page in "${pages[@]}"; do
    for link in $(links "$page"); do
      target=${page%/*}/${link%#*}
      [[ $link != \#* ]] || target=$page
      [[ -e $target ]] || fail "$page: no file for $link"
      [[ $link != *\#* ]] || grep -qxF -- "${link#*#}" <(anchors "$target") ||
        fail "$page: no heading for $link"
    done
  done
}

test_readme_lists_every_page() {
  local page
  for page in docs/*.md CHANGELOG.md CONTRIBUTING.md; do
    grep -qE "^\|.*\]\(${page}[#)]" README.md || fail "the README's table lacks $page"
  done
}

"test_$2"

#compdef perfward
# Completes perfward's commands and flags. `perfward generate zsh` wrote it.

_perfward_revisions() {
    local -a names
    names=(${(f)"$(git for-each-ref --format='%(refname:short)' refs/{heads,tags,remotes} 2>/dev/null)"})
    compadd -a names || _files
}

if ((CURRENT == 2)); then
    local -a subcommands
    subcommands=(@SUMMARIES@
    )
    _describe command subcommands
    return
fi
shift words
((CURRENT--))
case $words[1] in
    # COMMANDS
esac

# shellcheck shell=bash
# Completes perfward's commands and flags. `perfward generate bash` wrote it.
_perfward() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local words='' flags='' valued='' revisions=no
    case ${COMP_WORDS[1]} in
    # COMMANDS
    *) ;;
    esac

    if [ "$COMP_CWORD" = 1 ]; then
        words='@NAMES@ --help --version'
    elif [[ $valued == *" $previous "* ]]; then
        compopt +o default 2>/dev/null
    elif [[ $word == -* ]]; then
        words=$flags
    elif [[ $revisions == yes && $previous != -* ]]; then
        words=$(git for-each-ref --format='%(refname:short)' refs/{heads,tags,remotes} 2>/dev/null)
    fi
    # Not through compgen, which would run a branch's name that looks like $(a command).
    COMPREPLY=()
    local candidates candidate
    read -r -d '' -a candidates <<<"$words"
    for candidate in "${candidates[@]}"; do
        [[ $candidate != "$word"* ]] || COMPREPLY+=("$(printf %q "$candidate")")
    done
}
complete -o default -F _perfward perfward

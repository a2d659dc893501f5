package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// The name of a command or of a built-in sim always means that, and ./name means the folder.

// mentionFolder says so, once, if a project in the current folder has such a name.
func (p *program) mentionFolder(name, meaning string) {
	if p.folderRemark == "" && p.child == nil && script.IsProject(name) {
		p.folderRemark = fmt.Sprintf("%s means the %s. For your folder of that name, write .%c%[1]s", name, meaning, filepath.Separator)
		fmt.Fprintf(p.stderr, "%s: %s\n", p.name, p.folderRemark)
	}
}

// simNamed returns the sim that the user has typed as the SIM, after any remark on it. For the folder
// of a Go program it never returns. In that program, the folder means the only sim, or else "".
func (p *program) simNamed(word string) string {
	switch {
	case p.isOwnFolder(word):
		return p.simIn(nil)
	case p.isGoFolder(word):
		p.becomeGoProgram(word)
	case slices.Contains(p.simNames(), word):
		p.mentionFolder(word, "built-in sim")
	}
	return word
}

// asPath returns a folder's path in a form that no command, flag or built-in sim has.
func (p *program) asPath(dir string) string {
	taken := append(commandNames(p.rootCommand()), english.Words(p.simNames(), strings.ToLower)...)
	if slices.Contains(taken, strings.ToLower(dir)) || strings.HasPrefix(dir, "-") {
		return "." + string(filepath.Separator) + dir
	}
	return dir
}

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

// mentionFolder tells the user that rule, once, if a project in the current folder has such a name.
func (p *program) mentionFolder(name, meaning string) {
	if p.folderRemark == "" && p.child == nil && script.IsProject(name) {
		p.folderRemark = fmt.Sprintf("%s means the %s. For your folder of that name, write .%c%[1]s", name, meaning, filepath.Separator)
		fmt.Fprintf(p.stderr, "%s: %s\n", p.name, p.folderRemark)
	}
}

// simNamed returns the sim that the user has typed as the SIM. For the folder of a Go program it
// runs that program, and never returns. There the same word means its only sim, or "" if it has several.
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

// asPath puts ./ before a folder's name if that could be taken for a command, a flag or a built-in sim.
func (p *program) asPath(dir string) string {
	taken := append(commandNames(p.rootCommand()), english.Words(p.simNames(), strings.ToLower)...)
	if slices.Contains(taken, strings.ToLower(dir)) || strings.HasPrefix(dir, "-") {
		return "." + string(filepath.Separator) + dir
	}
	return dir
}

package cli

import (
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// firstReleaseNames are the commands and sims that have always won over a folder.
// The list never grows: a name that is added later must not take a working call away
// from someone whose project has that name.
var firstReleaseNames = []string{
	"list", "run", "order", "debug", "replay", "check", "learn", "new", "help", "completion",
	"playground", "bounce", "orbits", "swarm", "boids", "ecosystem", "fireworks", "life", "invaders",
}

// folderWins reports whether a command or a sim of ours gives way to a project folder.
func folderWins(name string) bool {
	return !slices.Contains(firstReleaseNames, name) && script.IsProject(name)
}

// preferFolderToCommand rewrites a call such as `test --paused` to `./test --paused`,
// if that opens a project. With an argument or a flag that only the command takes, the
// call still means the command.
func (p *program) preferFolderToCommand(args []string) []string {
	root := p.rootCommand()
	if root.ParseFlags(args) != nil || root.Flags().NArg() != 1 || root.Flags().Changed("help") {
		return args
	}
	name := root.Flags().Arg(0)
	if !slices.Contains(commandNames(root), name) || !folderWins(name) {
		return args
	}
	// The same word may also be the value of a flag, so each place is tried.
	for i := range args {
		rewritten, trial := slices.Clone(args), p.rootCommand()
		rewritten[i] = inThisFolder(name)
		if args[i] == name && trial.ParseFlags(rewritten) == nil && trial.Flags().Arg(0) == rewritten[i] {
			return rewritten
		}
	}
	return args
}

// preferFolderToSim does the same for a sim. The sims of a user's own program are
// not ours, and keep their names.
func (p *program) preferFolderToSim(name string) string {
	if p.official && slices.Contains(p.simNames(), name) && folderWins(name) {
		return inThisFolder(name)
	}
	return name
}

func inThisFolder(name string) string { return "." + string(filepath.Separator) + name }

// isOfficialProgram tells ecs-sandbox itself from a program that imports it.
func isOfficialProgram() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && info.Path == module
}

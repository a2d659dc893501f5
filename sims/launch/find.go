package launch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// Names returns the names of the built-in sims.
func (l Launcher) Names() []string {
	return english.Words(l.Sims, func(sim sims.Sim) string { return sim.Name })
}

// Knows reports whether a word names a built-in sim, or is meant as a path.
func (l Launcher) Knows(word string) bool { return l.builtIn(word) >= 0 || isPath(word) }

// Means is [Launcher.Knows] for a word that could also be an expression, such as Census.r.
// It takes only a folder, or a name with the ending of a sim's file, for a path.
func (l Launcher) Means(word string) bool {
	endings := []string{".ts", ".js", ".mts", ".mjs", ".esscene", ".esproject", ".esrec"}
	return l.builtIn(word) >= 0 || IsCourseScript(word) || userfile.IsFolder(word) || slices.Contains(endings, strings.ToLower(filepath.Ext(word)))
}

// find returns the sim that a word names, not yet configured.
func (l Launcher) find(word string) (*Run, error) {
	if run, known := l.found[word]; known {
		return &run, nil
	}
	run, err := l.findAnew(word)
	if err == nil && l.found != nil {
		l.found[word] = *run
	}
	return run, err
}

func (l Launcher) findAnew(word string) (*Run, error) {
	switch i, extension := l.builtIn(word), strings.ToLower(filepath.Ext(word)); {
	case i >= 0:
		return &Run{Sim: l.Sims[i], source: l.Sims[i].Name}, nil
	case IsCourseScript(word):
		return l.findInCourse(word)
	case !isPath(word):
		return nil, SpecError{fmt.Errorf("there is no sim or file %q.%s", word, english.Suggest(word, l.Names()))}
	case isRecording(word):
		return nil, SpecError{fmt.Errorf("%s is a recording too. Give only one", word)}
	case extension == lessons.Extension:
		return nil, SpecError{fmt.Errorf("%s is a lesson, not a sim. Open it with the command learn", word)}
	}
	project, err := script.Open(word, l.Script)
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(word)
	return &Run{Sim: project.Sim, Digest: project.Digest, source: absolute, entry: project.Entry, watched: project}, err
}

// builtIn returns the index of a sim, or -1. "life" always means the sim.
// "Life" means it too, unless there is a file of that name.
func (l Launcher) builtIn(word string) int {
	if userfile.Exists(word) {
		return slices.Index(l.Names(), word)
	}
	return english.Index(l.Names(), word)
}

func isPath(word string) bool { return strings.ContainsAny(word, `./\`) || userfile.Exists(word) }

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second) // false where either is missing
}

// StandIn returns the run of an empty sim, to open in place of a script that has failed to load with the
// error reason. A reload tries the script again. StandIn returns nil if editing the script would not help.
func (l Launcher) StandIn(spec Spec, reason error) *Run {
	project := script.StandIn(spec.Sim, reason)
	if project == nil || spec.Record != "" {
		return nil
	}
	return &Run{Spec: spec, Sim: project.Sim, launcher: l, source: project.Sim.Name, watched: project}
}

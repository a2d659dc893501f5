package launch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// Names returns those of the built-in sims.
func (l Launcher) Names() []string {
	var names []string
	for _, sim := range l.Sims {
		names = append(names, sim.Name)
	}
	return names
}

// Knows reports whether a word names a built-in sim, or is meant as a path.
func (l Launcher) Knows(word string) bool { return l.builtIn(word) >= 0 || isPath(word) }

func (l Launcher) find(word string) (sims.Sim, *script.Project, error) {
	if i := l.builtIn(word); i >= 0 {
		return l.Sims[i], nil, nil
	}
	if !isPath(word) {
		return sims.Sim{}, nil, SpecError{fmt.Errorf("there is no sim or file %q.%s", word, inspect.Suggest(word, l.Names()))}
	}
	switch strings.ToLower(filepath.Ext(word)) {
	case ".esrec":
		return sims.Sim{}, nil, SpecError{fmt.Errorf("%s is a recording, and no sim. Open it with the command replay", word)}
	case ".lesson":
		return sims.Sim{}, nil, SpecError{fmt.Errorf("%s is a lesson, and no sim. Open it with the command learn", word)}
	}
	project, err := script.Open(word, script.Options{Timeout: l.Settings.ScriptTimeout})
	if err != nil {
		return sims.Sim{}, nil, err
	}
	return project.Sim, project, nil
}

// builtIn returns the index of a sim, or -1. Its very name wins over a file, and
// a file over its name in other letter case.
func (l Launcher) builtIn(word string) int {
	names := l.Names()
	if i := slices.Index(names, word); i >= 0 || exists(word) {
		return i
	}
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(word)) })
}

func isPath(word string) bool { return strings.ContainsAny(word, `./\`) || exists(word) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second) // false where either is missing
}

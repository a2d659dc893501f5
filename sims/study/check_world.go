package study

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// A census says how much a script has set up by the end of Startup.
type census struct{ systems, entities int }

// checkWorld reports a script that never loads a given file with systems in it, such as world.ts.
// That script fails the tests whatever else it does. A file is needed if the model answer
// loads it, or if the script's world is empty without it.
func (e *Exercise) checkWorld(ctx context.Context, launcher launch.Launcher, file, code string) error {
	alone, err := e.takeCensus(ctx, launcher, code)
	if err != nil {
		return nil // The other checks say whether it has to load.
	}
	var faults []error
	for _, given := range slices.Sorted(maps.Keys(e.Given)) {
		ending := path.Ext(given)
		if ending != ".ts" && ending != ".js" {
			continue
		}
		line := fmt.Sprintf("import %q;", "./"+strings.TrimSuffix(given, ending))
		if e.addsSystems(ctx, launcher, code, alone, line) && (alone.entities == 0 || !e.answerLacks(ctx, launcher, line)) {
			faults = append(faults, fmt.Errorf(
				"%s never loads %s, so that file's systems do not run. TypeScript drops an import whose names are unused. Add the line: %s",
				e.path(file), given, line))
		}
	}
	return errors.Join(faults...)
}

// addsSystems reports whether a script, whose own census is alone, has more systems with one more line.
func (e *Exercise) addsSystems(ctx context.Context, launcher launch.Launcher, code string, alone census, line string) bool {
	with, err := e.takeCensus(ctx, launcher, code+"\n"+line)
	return err == nil && with.systems > alone.systems
}

// answerLacks reports whether the model answer does without the systems that a line adds.
func (e *Exercise) answerLacks(ctx context.Context, launcher launch.Launcher, line string) bool {
	alone, err := e.takeCensus(ctx, launcher, e.Answer)
	return err == nil && e.addsSystems(ctx, launcher, e.Answer, alone, line)
}

func (e *Exercise) takeCensus(ctx context.Context, base launch.Launcher, code string) (census, error) {
	run, err := e.Play(base, code)
	if err != nil {
		return census{}, err
	}
	timeline, err := run.Open(ctx, run.Options())
	if err != nil {
		return census{}, err
	}
	defer timeline.Close()
	err = timeline.Goto(ctx, 0)
	world := timeline.World()
	return census{len(world.Systems()) + len(world.Observers()), world.Count()}, err
}

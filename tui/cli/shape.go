package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

const maxFixedSteps = 1000

// shapeFlags names the flags that shape a run.
var shapeFlags = []string{"dt", "keys", "set", "seed", "max-fixed-steps"}

// addShapeFlags adds those flags to a command. They fill the spec that it returns, which lacks only the sim.
func (p *program) addShapeFlags(cmd *cobra.Command) *launch.Spec {
	spec := &launch.Spec{}
	add := func(name, usage string) {
		addFlag(cmd, name, usage, func(typed string) error { return blame("--"+name, spec.Shape(name, typed)) })
	}
	add("dt", "frame `DURATIONS` in a cycle, such as 16ms,40ms (default one fixed step)")
	add("keys", "hold `KEYS` during frames, such as KeyD@1-60,Space@12")
	add("set", "set a parameter of the sim, as `NAME=VALUE`")
	completeFlag(cmd, "set", p.completeParams)
	add("seed", "start random numbers from `N` (default always the same)")
	addWholeFlag(cmd, &spec.MaxFixedSteps, "max-fixed-steps", 1, maxFixedSteps, "run at most `N` fixed steps in a frame (default 8)")
	return spec
}

func addRecordFlag(cmd *cobra.Command, spec *launch.Spec) {
	addFlag(cmd, "record", "write a recording to `FILE`", func(path string) error {
		if path == "" || path == "-" || strings.HasPrefix(path, "--") {
			return wrongCall("--record needs the name of a file")
		}
		spec.Record = path
		return nil
	})
}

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
	addFlag(cmd, "dt", "frame `DURATIONS` in a cycle, such as 16ms,40ms (default one fixed step)", func(list string) error {
		durations, err := launch.ParseDurations([]string{list})
		spec.Durations = append(spec.Durations, durations...)
		return blame("--dt:", err)
	})
	var keys []string
	addFlag(cmd, "keys", "hold `KEYS` during frames, such as KeyD@1-60,Space@12", func(list string) (err error) {
		keys = append(keys, list)
		spec.Keys, err = launch.ParseKeys(strings.Join(keys, ","))
		return blame("--keys:", err)
	})
	addFlag(cmd, "set", "set a parameter of the sim, as `NAME=VALUE`", func(list string) error {
		spec.Set = append(spec.Set, launch.SplitSettings(list)...)
		return nil
	})
	completeFlag(cmd, "set", p.completeParams)
	addFlag(cmd, "seed", "start random numbers from `N` (default always the same)", func(typed string) (err error) {
		spec.Seed, err = launch.ParseSeed(typed)
		return blame("--seed", err)
	})
	addWholeFlag(cmd, &spec.MaxFixedSteps, "max-fixed-steps", 1, maxFixedSteps, "run at most `N` fixed steps in a frame (default 8)")
	return spec
}

func addRecordFlag(cmd *cobra.Command, spec *launch.Spec) {
	addFlag(cmd, "record", "write a recording to `FILE`", func(path string) error {
		if path == "" || path == "-" {
			return wrongCall("--record needs the name of a file")
		}
		spec.Record = path
		return nil
	})
}

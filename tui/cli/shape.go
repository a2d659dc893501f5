package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

const maxFixedSteps = 1000

// shape holds the flags that shape a run, as they were typed.
type shape struct {
	command        string
	given          func(flag string) bool
	dt, keys, set  []string
	seed, maxSteps string
	record         string
}

// addShapeFlags gives a command the flags that shape a run, apart from those named.
func (p *program) addShapeFlags(cmd *cobra.Command, except ...string) *shape {
	s := &shape{command: cmd.Name(), given: cmd.Flags().Changed}
	all := &cobra.Command{}
	flags := all.Flags()
	flags.StringArrayVar(&s.dt, "dt", nil, "frame `DURATIONS` in a cycle, such as 16ms,40ms (default one fixed step)")
	flags.StringArrayVar(&s.keys, "keys", nil, "hold `KEYS` during frames, such as KeyD@1-60,Space@12")
	flags.StringArrayVar(&s.set, "set", nil, "set a parameter of the sim, as `NAME=VALUE`")
	flags.StringVar(&s.seed, "seed", "", "start random numbers from `N` (default always the same)")
	flags.StringVar(&s.maxSteps, "max-fixed-steps", "", "run at most `N` fixed steps in a frame (default 8)")
	flags.StringVar(&s.record, "record", "", "write a recording to `FILE`")
	for _, name := range []string{"dt", "keys", "set", "seed", "max-fixed-steps", "record"} {
		if !slices.Contains(except, name) {
			cmd.Flags().AddFlag(flags.Lookup(name))
		}
	}
	completeFlag(cmd, "set", p.completeParams)
	return s
}

// spec checks the flags, and returns a Spec that lacks only the sim.
func (s *shape) spec() (spec launch.Spec, err error) {
	spec.Record = s.record
	if s.given("record") && (s.record == "" || s.record == "-") {
		return spec, wrongCall("--record needs the name of a file")
	}
	for _, list := range s.set {
		spec.Set = append(spec.Set, launch.SplitSettings(list)...)
	}
	if spec.Durations, err = launch.ParseDurations(s.dt); err != nil {
		return spec, wrongCall("--dt: %w", err)
	}
	if s.given("keys") {
		if spec.Keys, err = launch.ParseKeys(strings.Join(s.keys, ",")); err != nil {
			return spec, wrongCall("--keys: %w", err)
		}
	}
	if s.given("seed") {
		if spec.Seed, err = launch.ParseSeed(s.seed); err != nil {
			return spec, wrongCall("--seed %w", err)
		}
	}
	if s.given("max-fixed-steps") {
		spec.MaxFixedSteps, err = parseWhole("--max-fixed-steps", s.maxSteps, 1, maxFixedSteps)
	}
	return spec, err
}

func parseWhole(flag, typed string, low, high int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(typed))
	if err != nil || n < low || n > high {
		return 0, wrongCall("%s needs a whole number from %d to %d, not %q", flag, low, high, typed)
	}
	return n, nil
}

// Package sweep serves the sandbox, and can change in any release.
// It runs a sim once for each combination of some parameters and seeds, and makes a table of
// what expressions give. The runs go on side by side, yet the table is the same on any number of cores.
package sweep

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// MaxRuns is the most that a plan may have.
const MaxRuns = 100_000

// A Plan says which runs to make, and what to read from each.
type Plan struct {
	// Base is what all runs have in common.
	Base *launch.Run
	// Expressions each get a column.
	Expressions []string
	// A run ends after Frames, or after the first frame in which Until, if given, is true.
	Frames int
	Until  string
	// Every Nth frame has a row, and so has the last. Zero means only the last.
	Every int
	// Seeds, unless it is zero, repeats each run with the seeds from 1 to that number.
	Seeds int

	sweeps []sweep
}

// A sweep is a parameter, and its values as the table has them.
type sweep struct {
	name   string
	values []string
}

// AddSweep reads a text such as "beta=1,2.5,4", and multiplies the runs by its values.
// A later sweep varies faster than an earlier one.
func (p *Plan) AddSweep(text string) error {
	typed, list, _ := strings.Cut(text, "=")
	if strings.TrimSpace(typed) == "" || strings.TrimSpace(list) == "" {
		return fmt.Errorf("%q needs a parameter and its values, as in NAME=1,2,3", text)
	}
	added := sweep{name: p.paramIn(text)}
	for item := range strings.SplitSeq(list, ",") {
		params, err := p.Base.Sim.ParseParams(typed + "=" + item)
		if err != nil {
			return err
		}
		number := cell(value.OfNumber(params[added.name]))
		if slices.Contains(added.values, number) {
			return fmt.Errorf("%s has the value %s twice. Give each value once", added.name, number)
		}
		added.values = append(added.values, number)
	}
	switch {
	case slices.ContainsFunc(p.sweeps, func(s sweep) bool { return s.name == added.name }):
		return fmt.Errorf("%s is swept twice. Give all of its values in one list", added.name)
	case slices.Contains(english.Words(p.Base.Spec.Set, p.paramIn), added.name):
		return fmt.Errorf("%s is both set and swept. Leave out one of the two", added.name)
	case len(added.values) > MaxRuns/p.Runs():
		return fmt.Errorf("with %s there would be more than the limit of %d runs. Take fewer values or seeds", added.name, MaxRuns)
	}
	p.sweeps = append(p.sweeps, added)
	return nil
}

// paramIn returns the proper name of the parameter in a text such as " Beta=1", or "".
func (p *Plan) paramIn(setting string) string {
	typed, _, _ := strings.Cut(setting, "=")
	names := english.Words(p.Base.Sim.Params, func(param sims.Param) string { return param.Name })
	if i := english.Index(names, typed); i >= 0 {
		return names[i]
	}
	return ""
}

// Runs returns the number of runs that the plan makes.
func (p *Plan) Runs() int {
	runs := max(1, p.Seeds)
	for _, s := range p.sweeps {
		runs *= len(s.values)
	}
	return runs
}

func (p *Plan) header() []string {
	names := english.Words(p.sweeps, func(s sweep) string { return s.name })
	if p.Seeds > 0 {
		names = append(names, "seed")
	}
	return english.Words(slices.Concat(names, []string{"frame"}, p.Expressions), userfile.Cell)
}

// A variant is what sets one run apart from the others.
type variant struct {
	set  []string
	seed *uint64
	// cells begin each of its rows, and label names it, as in "beta=2 seed=1".
	cells []string
	label string
}

// variant returns the parameters and the seed of a run, counted from 0.
func (p *Plan) variant(index int) (v variant) {
	stride := p.Runs()
	for _, s := range p.sweeps {
		stride /= len(s.values)
		number := s.values[index/stride%len(s.values)]
		v.set, v.cells = append(v.set, s.name+"="+number), append(v.cells, number)
	}
	v.label = strings.Join(v.set, " ")
	if p.Seeds > 0 {
		seed := index%p.Seeds + 1
		v.seed, v.cells = new(uint64(seed)), append(v.cells, strconv.Itoa(seed))
		v.label = strings.TrimSpace(fmt.Sprintf("%s seed=%d", v.label, seed))
	}
	return v
}

package launch

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file deals with parameters that were given to earlier code: before a reload, in a
// kept run or in a recording. The sim may have dropped one since, or changed its range.

// setParams takes the settings that fit the sim. The others give a warning, and count again if the code changes back.
func (r *Run) setParams(settings []string) {
	var fitting []string
	r.settings, r.misfits = settings, nil
	for _, setting := range settings {
		if _, err := r.Sim.ParseParams(setting); err != nil {
			r.misfits = append(r.misfits, english.Safe(fmt.Sprintf("left out the parameter %s: %v", setting, err)))
		} else {
			fitting = append(fitting, setting)
		}
	}
	r.Params, _ = r.Sim.ParseParams(fitting...) // each has passed alone
}

func (r *Run) warnOfMisfits(app *ecs.App) {
	for _, warning := range r.misfits {
		inspect.HostOf(app).Tell(trace.Note{Kind: trace.Warned, Text: warning})
	}
}

// asSettings writes parameters as --set takes them.
func asSettings(params map[string]float64) (settings []string) {
	for _, name := range slices.Sorted(maps.Keys(params)) {
		settings = append(settings, fmt.Sprintf("%s=%v", name, params[name]))
	}
	return settings
}

// Package sims says what a sim is. The built-in ones are in the folders below it,
// and are good examples: each reads from top to bottom as components, then
// systems, then the function that registers them.
package sims

import (
	"cmp"
	"io/fs"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// A Sim is a recipe for an App. The sandbox follows it more than once, to restart,
// to rewind and to experiment, so Build must make all its state anew.
type Sim struct {
	// Name is what the command line calls it.
	Name string
	// Description says in one line what it shows.
	Description string
	// Controls says in a few words how to play, if it can be played.
	Controls string
	// Params are the numbers that --set can change.
	Params []Param
	// Config holds settings of the sim's own, which flags override.
	Config ecs.Config
	// Files holds its prefabs and, so that the sandbox can show it, its source.
	Files fs.FS
	// Plots are console expressions, such as count("Sheep"), that the sandbox plots from the start.
	// Those in one text, with commas between them, share a scale: "Census.s, Census.i".
	Plots []string
	// Build adds the systems. The App has package scene installed.
	Build func(app *ecs.App, params Params) error
}

// New returns a fresh App. The fields of config that are not zero override the
// sim's own, and params that are left out take their defaults.
func (s Sim) New(config ecs.Config, params Params) (*ecs.App, error) {
	params, err := s.complete(params)
	if err != nil {
		return nil, err
	}
	app := ecs.NewApp(ecs.Config{
		Seed:          cmp.Or(config.Seed, s.Config.Seed),
		FixedStep:     cmp.Or(config.FixedStep, s.Config.FixedStep),
		MaxDelta:      cmp.Or(config.MaxDelta, s.Config.MaxDelta),
		MaxFixedSteps: cmp.Or(config.MaxFixedSteps, s.Config.MaxFixedSteps),
		MaxEntities:   cmp.Or(config.MaxEntities, s.Config.MaxEntities),
	})
	scene.Install(app, s.Files)
	return app, s.Build(app, params)
}

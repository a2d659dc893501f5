// Package dungeon is a turn-based game in TypeScript. It begins in src/main.ts, and
// this file only makes it a built-in sim.
package dungeon

import (
	"embed"
	"sync"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

//go:embed src
var files embed.FS

// Sim is the game.
var Sim = sims.Sim{
	Name:        "dungeon",
	Description: "turn-based, in TypeScript: items as relations, and hits that bubble",
	Controls:    "WASD walk or hit, 1-9 use, Space waits",
	Files:       files,
	Build:       build,
}

// The script is compiled when it is first needed, so that other sims start no slower.
var project = sync.OnceValues(func() (*script.Project, error) { return script.OpenFS(files, ".", script.Options{}) })

func build(app *ecs.App, params sims.Params) error {
	compiled, err := project()
	if err != nil {
		return err
	}
	return compiled.Sim.Build(app, params)
}

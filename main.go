// Command ecs-sandbox runs, steps and explains an entity component system in a terminal.
package main

import (
	"github.com/ecs-sandbox/ecs-sandbox/sims/boids"
	"github.com/ecs-sandbox/ecs-sandbox/sims/bounce"
	"github.com/ecs-sandbox/ecs-sandbox/sims/dungeon"
	"github.com/ecs-sandbox/ecs-sandbox/sims/ecosystem"
	"github.com/ecs-sandbox/ecs-sandbox/sims/fireworks"
	"github.com/ecs-sandbox/ecs-sandbox/sims/invaders"
	"github.com/ecs-sandbox/ecs-sandbox/sims/layouts"
	"github.com/ecs-sandbox/ecs-sandbox/sims/life"
	"github.com/ecs-sandbox/ecs-sandbox/sims/orbits"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
	"github.com/ecs-sandbox/ecs-sandbox/sims/swarm"
	"github.com/ecs-sandbox/ecs-sandbox/sims/towers"
	"github.com/ecs-sandbox/ecs-sandbox/tui/cli"
)

func main() {
	cli.Main(
		playground.Sim, bounce.Sim, orbits.Sim,
		swarm.Sim, boids.Sim, ecosystem.Sim, fireworks.Sim, life.Sim, invaders.Sim, towers.Sim, dungeon.Sim, layouts.Sim,
	)
}

package command

import "github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"

// Memory asks for the cache lines that a system's loops fetch, in three layouts.
type Memory struct{ System string }

func (c Memory) String() string { return line("memory", expression.Quoted(c.System)) }

// Stages asks which systems could run at the same time, and why the others wait.
type Stages struct{}

func (Stages) String() string { return "stages" }

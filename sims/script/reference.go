package script

import (
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/host"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/reference"
)

// Reference returns what esengine.d.ts says about each export and member. All callers share the slice, so do not change it.
func Reference() []reference.Entry { return host.Reference() }

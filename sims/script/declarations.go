package script

import "github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/host"

// Declarations returns the text of esengine.d.ts, which lets an editor complete and check a script.
func Declarations() string { return host.Declarations }

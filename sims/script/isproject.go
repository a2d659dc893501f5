package script

import "github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"

// IsProject reports whether a path is a folder that [Open] takes for a project.
func IsProject(path string) bool { return folder.IsProject(path) }

package tui

import (
	"os"
	"path/filepath"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/menu"
)

const projectsGroup = "Your projects"

// projectItems begins with one that starts a project in the user's own folder. The course keeps its finished games in another.
func projectItems(launcher launch.Launcher, own, fromCourse string) []menu.Item {
	items := []menu.Item{{
		Group: projectsGroup, Name: "New project", Description: "Start a sim of your own, in TypeScript.",
		Note: "It begins as a small game with comments.\n\nChange its code in the editor. Each save runs it again.",
		Load: func() (*launch.Run, error) {
			folder := userfile.FreeName(filepath.Join(own, "my-game"), "")
			if err := script.Scaffold(folder); err != nil {
				return nil, err
			}
			return launcher.Load(launch.Spec{Sim: folder})
		},
	}}
	for _, folder := range []string{own, fromCourse} {
		entries, _ := os.ReadDir(folder) // A folder that is not there holds no projects.
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if !script.IsProject(path) && (entry.IsDir() || !launcher.Means(path)) {
				continue
			}
			items = append(items, menu.Item{
				Group: projectsGroup, Name: entry.Name(), Description: "Your own code. It runs from its start.",
				// A preview would run code that may be stuck, with no way to fix it.
				Note: "Open it to play it, and to change its code.",
				Load: func() (*launch.Run, error) { return loadOrStandIn(launcher, launch.Spec{Sim: path}) },
			})
		}
	}
	return items
}

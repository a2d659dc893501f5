package core

import "github.com/ecs-sandbox/ecs-sandbox/ecs/value"

// A Backdrop is what a sim's files say to editors and screens. No system can read it, so it is
// no part of the state: as components or resources it would split tables, and so reorder queries.
// Snapshots share its values, so replace them and never change them.
type Backdrop struct {
	// ViewWidth and ViewHeight are a project's designResolution, or zero.
	ViewWidth, ViewHeight float64
	// SceneFields holds an editor's fields at the top of the loaded scenes, and EntityFields those of each entity.
	SceneFields  value.Value
	EntityFields map[Entity]value.Value
}

// Backdrop returns the world's own, for a loader to fill in.
func (w *World) Backdrop() *Backdrop { return &w.builtin.backdrop }

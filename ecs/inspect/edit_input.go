package inspect

import (
	"fmt"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// These edits do what a player or a sending system would do. The sim sees them in its next frame.
const (
	// PressKey and ReleaseKey put down and let go of the key whose code is Value.
	PressKey   Op = "press"
	ReleaseKey Op = "release"
	// MovePointer puts the pointer at Value, a list of x and y.
	MovePointer Op = "point"
	// SendEvent sends the event that Path names: Value laid over the defaults.
	SendEvent Op = "send"
)

func (a *App) applyInput(edit Edit) error {
	var event ecs.InputEvent
	switch edit.Op {
	case SendEvent:
		return a.send(edit.Path.Name, edit.Value)
	case PressKey:
		event = ecs.InputEvent{Kind: ecs.Press, Key: ecs.Key(edit.Value.Text())}
	case ReleaseKey:
		event = ecs.InputEvent{Kind: ecs.Release, Key: ecs.Key(edit.Value.Text())}
	default:
		x, y := coordinates(edit.Value)
		if sum := x.Number() + y.Number(); x.Kind() != value.Number || y.Kind() != value.Number || math.IsNaN(sum) || math.IsInf(sum, 0) {
			return fmt.Errorf("the pointer needs two finite numbers, not %s and %s", x, y)
		}
		event = ecs.InputEvent{Kind: ecs.Point, X: x.Number(), Y: y.Number()}
	}
	(*ecs.App)(a).SendInput(event)
	return nil
}

func coordinates(point value.Value) (x, y value.Value) {
	x, _ = point.Field("0")
	y, _ = point.Field("1")
	return x, y
}

func (a *App) send(name string, data value.Value) error {
	t := a.core().World().Types().Named(storage.Event, name)
	if t == nil {
		return unknown("there is no event", name, a.World().KnownEvents())
	}
	if !a.core().HasChannel(t) {
		observes := func(s System) bool { return s.On.Kind == declare.OnEvent && s.On.Subject == t.Name }
		if !slices.ContainsFunc(a.World().Observers(), observes) {
			return fmt.Errorf("no system reads or observes %s, so it would reach nobody. Give a system an EventReader for it", t)
		}
		return fmt.Errorf("no system reads %s, and send reaches only readers. To run its observers, use trigger", t)
	}
	// The event is built before it is sent, so that the world stays unchanged if the data does not fit.
	cell := t.Make(1)
	if wrong := t.Build(cell, data, value.Writer{}); wrong != nil {
		return wrong
	}
	t.Move(a.core().SendByHand(t), cell)
	return nil
}

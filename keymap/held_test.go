package keymap

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

type move func(*Held, time.Time)

func stroke(key ecs.Key, phase Phase) move {
	return func(h *Held, now time.Time) { h.Stroke(Stroke{Code: key, Phase: phase}, now) }
}

var (
	typeD, downD, repeatD, upD = stroke(ecs.KeyD, Typed), stroke(ecs.KeyD, Down), stroke(ecs.KeyD, Repeat), stroke(ecs.KeyD, Up)

	pause move = func(h *Held, now time.Time) { h.SetPaused(true, now) }
	play  move = func(h *Held, now time.Time) { h.SetPaused(false, now) }
	blur  move = func(h *Held, _ time.Time) { h.ReleaseAll() }
	reset move = func(h *Held, now time.Time) { h.Reset([]ecs.Key{ecs.KeyD}, now) }
)

func TestHolds(t *testing.T) {
	type moves = map[int]move // by millisecond
	for name, test := range map[string]struct {
		moves moves
		want  string
	}{
		"a tap holds for the hold time":    {moves{0: typeD}, "+KeyD@0 -KeyD@550"},
		"repeats extend it a little":       {moves{0: typeD, 500: typeD, 530: typeD, 560: typeD}, "+KeyD@0 -KeyD@680"},
		"a quick second tap is a press":    {moves{0: typeD, 150: typeD}, "+KeyD@0 -KeyD@150 +KeyD@150 -KeyD@700"},
		"so is a slow one, once it is one": {moves{0: typeD, 400: typeD}, "+KeyD@0 -KeyD@510 +KeyD@510 -KeyD@950"},
		"the opposite cancels":             {moves{0: typeD, 50: stroke(ecs.KeyA, Typed)}, "+KeyD@0 -KeyD@50 +KeyA@50 -KeyA@600"},
		"another direction does not":       {moves{0: typeD, 50: stroke(ecs.KeyW, Typed)}, "+KeyD@0 +KeyW@50 -KeyD@550 -KeyW@600"},
		"a reported key waits for its end": {moves{0: downD, 500: repeatD, 1900: upD}, "+KeyD@0 -KeyD@1900"},
		"losing focus lets go":             {moves{0: downD, 100: blur, 200: upD}, "+KeyD@0 -KeyD@100"},
		"paused, typing toggles":           {moves{0: pause, 10: typeD, 1500: typeD}, "+KeyD@10 -KeyD@1500"},
		"paused, only presses toggle":      {moves{0: pause, 10: downD, 20: repeatD, 30: upD, 900: downD}, "+KeyD@10 -KeyD@900"},
		"paused, Shift does not toggle":    {moves{0: pause, 10: stroke("ShiftLeft", Down)}, ""},
		"a pause keeps an inferred key":    {moves{0: typeD, 100: pause, 1000: play}, "+KeyD@0 -KeyD@1550"},
		"a pause hears a true release":     {moves{0: downD, 100: pause, 200: upD}, "+KeyD@0 -KeyD@200"},
		"a reset adopts the sim's keys":    {moves{0: pause, 10: reset, 20: typeD}, "-KeyD@20"},
	} {
		held, got := NewHeld(DefaultHoldTime), []string{}
		for ms := 0; ms <= 2000; ms += 10 {
			now := time.UnixMilli(int64(ms))
			if move, ok := test.moves[ms]; ok {
				move(held, now)
			}
			for _, event := range held.Take(now) {
				got = append(got, fmt.Sprint(map[ecs.InputKind]string{ecs.Press: "+", ecs.Release: "-"}[event.Kind], event.Key, "@", ms))
			}
		}
		if got := strings.Join(got, " "); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestASlowKeyboardStuttersOnlyOnce(t *testing.T) {
	held, now := NewHeld(DefaultHoldTime), time.Unix(0, 0)
	for i, want := range []int{2, 1, 1} {
		presses := 0
		for ms := 0; ms < 3000; ms += 20 {
			if ms == 0 || ms >= 660 && ms < 1500 && (ms-660)%40 == 0 { // as X11 repeats
				typeD(held, now)
			}
			for _, event := range held.Take(now) {
				if event.Kind == ecs.Press {
					presses++
				}
			}
			now = now.Add(20 * time.Millisecond)
		}
		if presses != want || len(held.Keys()) > 0 {
			t.Errorf("hold %d gave %d presses, want %d, and left %v down", i+1, presses, want, held.Keys())
		}
	}
}

func TestEventsAlwaysAddUpToTheKeysHeld(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	moves := []move{pause, play, play, blur}
	for _, key := range []ecs.Key{ecs.KeyA, ecs.KeyD, ecs.Space} {
		for phase := range Up + 1 {
			moves = append(moves, stroke(key, phase))
		}
	}
	held, now, down := NewHeld(DefaultHoldTime), time.Unix(0, 0), map[ecs.Key]bool{}
	for range 20_000 {
		now = now.Add(time.Duration(random.IntN(200)) * time.Millisecond)
		moves[random.IntN(len(moves))](held, now)
		for _, event := range held.Take(now) {
			if down[event.Key] == (event.Kind == ecs.Press) {
				t.Fatalf("%v is no news", event)
			}
			down[event.Key] = event.Kind == ecs.Press
		}
		for key, isDown := range down {
			if slices.Contains(held.Keys(), key) != isDown {
				t.Fatalf("Keys gives %v, and the events %v", held.Keys(), down)
			}
		}
	}
}

func TestOnlyThePointersLastPlaceIsKept(t *testing.T) {
	held := NewHeld(DefaultHoldTime)
	held.Gesture(Gesture{Kind: ecs.Point}, 1, 1)
	held.Gesture(Gesture{Kind: ecs.Press, Button: ecs.MouseLeft}, 2, 2)
	held.Gesture(Gesture{Kind: ecs.Scroll, WheelY: 1}, 3, 3)
	want := []ecs.InputEvent{
		{Kind: ecs.Point, X: 2, Y: 2}, {Kind: ecs.Press, Key: ecs.MouseLeft}, {Kind: ecs.Point, X: 3, Y: 3}, {Kind: ecs.Scroll, Y: 1},
	}
	if got := held.Take(time.Time{}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

package inspect_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

var noteKinds = [...]string{"logged", "warned", "failed", "sent", "read", "spawned", "despawned", "inserted", "removed"}

func (f *farm) notesOf(system string) string {
	var lines []string
	for _, note := range f.notes {
		if note.System == system {
			lines = append(lines, strings.Join(strings.Fields(fmt.Sprintln(noteKinds[note.Kind], note.Subject, note.Text, note.More)), " "))
		}
	}
	return strings.Join(lines, "\n")
}

func TestNotesTellWhatASystemDid(t *testing.T) {
	var f *farm
	f = newFarm(t, func(app *ecs.App) {
		app.AddSystem(func(c ecs.Commands, log ecs.Log) error {
			log.Printf("running %s", f.Running())
			c.SpawnNamed("Chick")
			c.Entity(f.hen).Insert(Basket{}).Remove(Place{})
			c.Despawn(f.hen)
			c.Despawn(0)
			return errors.New("fox")
		}, ecs.Named("busy"))
	})
	f.frame(0)
	f.prints(f.notesOf("busy"), `logged running busy 0
failed fox 0
spawned Chick 3v1 0
inserted Basket Hen 1v1 0
removed Place Hen 1v1 0
despawned Hen 1v1 0
warned skipped a command: cannot despawn entity none: zero is never an entity. Check that a kept entity is still valid 0`)
	f.prints(f.Running(), "")
	f.prints([]bool{f.Opaque(), newFarm(t).Opaque()}, "[true false]")
}

func TestNotesFollowAnEventFromSenderToReader(t *testing.T) {
	f := newFarm(t)
	f.frame(0)
	f.frame(0)
	var lines []string
	for _, n := range f.notes {
		lines = append(lines, fmt.Sprintln(n.At, n.System, noteKinds[n.Kind], n.Subject, n.Value, n.Sender, n.SentIn, n.Serial))
	}
	f.prints(lines, `[{1 1} cluck sent Cluck {volume: 7} cluck 1 0
 {2 1} cluck sent Cluck {volume: 7} cluck 2 0
 {2 2} collect read Cluck {volume: 7} cluck 1 0
]`)
}

func TestAFloodOfNotesIsCounted(t *testing.T) {
	f := newFarm(t, func(app *ecs.App) {
		app.AddSystem(func(c ecs.Commands, clucks ecs.EventWriter[Cluck]) {
			for range 100 {
				c.Spawn()
				c.Despawn(0)
				clucks.Send(Cluck{})
			}
		}, ecs.Named("flood"))
	})
	f.frame(0)
	lines := strings.Split(f.notesOf("flood"), "\n")
	f.prints(len(lines), fmt.Sprint(3*17))
	f.prints(lines[len(lines)-3:], "[sent Cluck 84 warned 84 spawned 84]")
}

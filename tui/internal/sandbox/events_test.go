package sandbox

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

func openSystem(t *testing.T, system any) *user {
	return open(t, sims.Sim{Name: "one", Build: func(app *ecs.App, _ sims.Params) error {
		app.AddSystem(system, ecs.Named("act"))
		return nil
	}}, 140, 40)
}

func TestEventsShowsAFrameWhoseNotesHistoryHasDropped(t *testing.T) {
	u := openSystem(t, func(time ecs.Res[ecs.Time], log ecs.Log) {
		for i := 0; i < 100 && time.Get().FrameCount > 50; i++ {
			log.Printf("line %d of frame %d", i, time.Get().FrameCount)
		}
	}).enter(":goto 300")
	u.press("G").enter("100").sees("line 99 of frame 100").misses("of frame 101")
	u.press(",").sees("line 99 of frame 99").press(">").sees("line 99 of frame 100")
	u.press("G").enter("40").sees("Nothing in this frame")
	u.press("G").enter("60").press("p").wait(3).sees("Pause to see").press("p").sees("line 99 of frame 6")
	u.press("G").enter("70").press("M").sees("line 99 of frame 70")
}

func TestAFoldedRowCountsItsEntities(t *testing.T) {
	spawn := func(count int, name string) *user {
		return openSystem(t, func(commands ecs.Commands, all ecs.Query1[Legs]) {
			for e := range all.All() {
				commands.Entity(e).Insert(Falling{}).Remove(Falling{})
			}
			for range count - all.Count() {
				commands.SpawnNamed(name).Insert(Legs{})
			}
		}).press(". .")
	}
	spawn(1, "Ant").press(".").sees("spawned Ant 1v1 │", "inserted Falling on Ant 1v1 ×2")
	spawn(5, "").sees("spawned 5 entities │", "inserted Falling on 5 entities │").press(".").sees("removed Falling from 5 entities ×10")
	spawn(5, "Ant").sees("spawned 5 Ant entities │")
	spawn(100, "Ant").sees("spawned 100 entities │", "inserted Falling on 16 Ant entities │", "inserted 84 more │")
}

func TestAFoldedRowOfLinksCountsTheirSources(t *testing.T) {
	siege(t, 140, 40).sees("linked Follows from 2 Cub entities │", "linked Targets Tower 1v1 → Wolf 2v1 │")
}

func TestAFoldedRowSaysThatItsEventsDiffer(t *testing.T) {
	u := openSystem(t, func(time ecs.Res[ecs.Time], harvests ecs.EventWriter[Harvest]) {
		harvests.Send(Harvest{time.Get().FrameCount / 3})
	})
	u.press(". .").sees("{apples: 0} ×2").press(".").sees("{apples: 1}, … ×3")
}

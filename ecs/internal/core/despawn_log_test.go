package core_test

import (
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

func TestAnErrorKnowsOnlyOfRecentDespawns(t *testing.T) {
	app := ecs.NewApp(ecs.Config{})
	ants := app.World().SpawnMany(20_000, ecs.Name{Value: "Ant"})
	app.AddSystem(func(w *ecs.World, all ecs.Query1[ecs.Name]) { w.DespawnAll(all) }, ecs.Named("flood"))
	must(t, app.Update(step))
	for ant, want := range map[ecs.Entity]string{
		ants[0]:      "entity 1v1: it was despawned long ago",
		ants[12_000]: "Ant 12001v1: flood despawned it in frame 1",
		ants[19_999]: "Ant 20000v1: flood despawned it in frame 1",
	} {
		if err := engineOf(app).World().Despawn(ant); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

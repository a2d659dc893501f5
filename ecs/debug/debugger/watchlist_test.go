package debugger_test

import (
	"encoding/json"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
)

func TestAStoredWatchlistFollowsItsEntities(t *testing.T) {
	old := sitBy(t, pond, "goto 6", "watch 1v1.Hunger", "break hop", "watch 99v1.Fly", "plot 5v1.Fly.framesLeft, Ripple.count")
	stored, err := json.Marshal(old.Watchlist(nil))
	noError(t, err)
	var list debugger.Watchlist
	noError(t, json.Unmarshal(stored, &list))

	s := sitBy(t, pondAfter(2), "goto 6")
	s.Restore(list)
	same(t, "stops", s.Stops.Lines(), []string{"watch 3v1.Hunger", "break hop"})
	same(t, "plots", s.Plots.Texts(), []string{"7v1.Fly.framesLeft, Ripple.count"})
	same(t, "warnings", len(s.Problems()), 1)
}

// A watchlist is read from the label of a kept run. The sim is a script, so that stops on lines are tried too.
func FuzzWatchlists(f *testing.F) {
	build := scriptOf(f, `import { addSystem, defineSystem, Commands } from 'esengine'
let laps = 0
addSystem(defineSystem([Commands()], (commands) => {
  const next = laps + 1
  laps = next
  commands.spawn('Lap')
}, { name: 'run' }))`)
	f.Add(`{"stops":["break line main.ts:5 when next > 3","break error","watch laps","break run when laps > 9"],"plots":["laps, count(Name)"]}`)
	f.Add(`{"stops":["watch 2v1.Name"],"plots":[],"entities":[{"entity":16777218,"birth":{"frame":2,"by":"run","name":"Lap","components":"Name","index":0,"count":1}}]}`)
	f.Fuzz(func(t *testing.T, stored string) {
		var list debugger.Watchlist
		if json.Unmarshal([]byte(stored), &list) != nil {
			t.Skip()
		}
		s := sitWith(t, debugger.Options{Build: build}, "goto 2")
		hash := s.World().Hash()
		s.Restore(list)
		same(t, "the world", s.say("continue 2", "reverse 2", "goto 2", "hash"), hash)
	})
}

package sweep

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

type rows []string

func (r *rows) Row(cells []string) error {
	*r = append(*r, strings.Join(cells, ","))
	return nil
}

func (*rows) Begin(string)             {}
func (*rows) End()                     {}
func (*rows) Problem(trace.Note, bool) {}

func TestASecondCoreGoesOnWhileTheFirstRunIsSlow(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	synctest.Test(t, func(t *testing.T) {
		lastHasRun := make(chan struct{})
		sim := sims.Sim{Name: "slow", Params: []sims.Param{{Name: "n"}}, Build: func(app *ecs.App, params sims.Params) error {
			app.AddSystem(func() {
				switch params.Int("n") {
				case 1:
					<-lastHasRun
				case 4:
					close(lastHasRun)
				}
			})
			return nil
		}}
		base, err := launch.Launcher{Sims: []sims.Sim{sim}}.Load(launch.Spec{Sim: sim.Name})
		plan := &Plan{Base: base, Expressions: []string{"Time.frameCount"}, Frames: 1}
		if err == nil {
			err = plan.AddSweep("n=1,2,3,4")
		}
		var got rows
		if err == nil {
			_, err = (&Sampler{Plan: plan, Receiver: &got}).Sample(t.Context())
		}
		if want := (rows{"n,frame,Time.frameCount", "1,1,1", "2,1,1", "3,1,1", "4,1,1"}); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

package check

import (
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

func TestAReportNamesTheSystemsThatItDoesNotCover(t *testing.T) {
	sim := goSim(func(app *ecs.App) {
		app.AddSystem(func() {}, ecs.Named("always"))
		app.AddSystem(func() {}, ecs.Named("waits"), ecs.RunIf(func() bool { return false }))
		app.AddSystem(func() { panic("broken") }, ecs.Named("fails"))
	})
	const idle = "Never run, and so not checked: waits. Give the sim keys or more frames."
	if got := mustRun(t, sim, journalOf(2)).Caveats; !slices.Equal(got, []string{idle}) {
		t.Errorf("the caveats are %q", got)
	}
	report, err := Run(t.Context(), Options{Build: builderOf(sim), Journal: journalOf(2), Skip: []Kind{Error}})
	if want := []string{idle, `Checked only up to an error: fails. To see it, include the kind "error".`}; err != nil || !slices.Equal(report.Caveats, want) {
		t.Errorf("without errors, the caveats are %q (%v)", report.Caveats, err)
	}
}

package debugger_test

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

func TestAWrongLineIsToldWhatWouldWork(t *testing.T) {
	s := sitBy(t, func() (*ecs.App, error) {
		app, err := joust()
		if err == nil {
			_, err = inspect.HostOf(app).DefineEvent("Fanfare")
		}
		return app, err
	})
	for line, want := range map[string]string{
		"watch Smoke.Name.value":        `write entity("Smoke")`,
		`break when Smoke.Name != nil`:  `write entity("Smoke")`,
		"trigger Blow Kay {amount: 1}":  "data belongs right after its name",
		"bubble Blow Kay {amount: 1}":   "data belongs right after its name",
		"send Fanfare":                  "no system reads or observes Fanfare",
		"insert Kay Charges":            "Charges is a relation, not a component",
		"remove Rider charges":          "Charges is a relation, not a component",
		"writes Kay.Health.value 0":     "from 1 to 1000\n",
		"share bug.esrec it jumps here": "the note must be one text in quotes",
	} {
		t.Run(line, func(t *testing.T) {
			_, err := s.Exec(t.Context(), line)
			failsWith(t, err, want)
		})
	}
}

func TestAFolderIsNoRecording(t *testing.T) {
	_, err := recording.Read(t.TempDir())
	failsWith(t, err, "is a folder, and not a recording")
}

package cli

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// The recordings in testdata/released were made by the first release, and are never
// made again. One that differs means that users' own recordings no longer replay.
func TestReleasedRecordingsVerify(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH != "amd64" {
		t.Skip("they were made on amd64, and an ordinary build rounds differently here")
	}
	recordings, err := filepath.Glob("../../testdata/released/*.esrec")
	if err != nil || len(recordings) == 0 {
		t.Fatalf("no recordings: %v", err)
	}
	for _, path := range recordings {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			if out := succeed(t, command(t, "ecs-sandbox", "replay", path, "--verify")); !strings.Contains(out, "verified") {
				t.Errorf("replay printed %q", out)
			}
		})
	}
}

package script_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// The first line of each program says how to run it: "// frames: 4 dt: 7,31".
func TestConformance(t *testing.T) {
	programs, _ := filepath.Glob("../../testdata/conformance/*.ts")
	if len(programs) == 0 {
		t.Fatal("found no programs")
	}
	for _, path := range programs {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source := read(t, path)
			var frames int
			var list string
			if _, err := fmt.Sscanf(source, "// frames: %d dt: %s", &frames, &list); err != nil {
				t.Fatal(err)
			}
			s, durations := start(t, open(t, path)), strings.Split(list, ",")
			for i := range frames {
				duration, err := time.ParseDuration(durations[i%len(durations)] + "ms")
				if err != nil {
					t.Fatal(err)
				}
				s.frame(duration)
			}
			want := read(t, strings.TrimSuffix(path, ".ts")+".out")
			if diff := cmp.Diff(want, strings.Join(s.log, "\n")+"\n"); diff != "" {
				t.Errorf("log (-want +got):\n%s", diff)
			}
			if throws := strings.Contains(source, "throw "); throws != (len(s.failures) > 0) {
				t.Errorf("failures: %v", s.failures)
			}
		})
	}
}

package script_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// On Windows, that is the mode of each file in a OneDrive folder.
func TestAnIrregularFileIsReadAndAPipeIsNot(t *testing.T) {
	for mode, opens := range map[fs.FileMode]bool{fs.ModeIrregular: true, fs.ModeNamedPipe: false} {
		files := fstest.MapFS{
			"src/main.ts":  {Data: []byte("import './rules'"), Mode: mode},
			"src/rules.ts": {Data: []byte("console.log(1)"), Mode: mode},
		}
		if _, err := script.OpenFS(files, ".", script.Options{}); (err == nil) != opens {
			t.Errorf("the mode %v gave %v", mode, err)
		}
	}
}

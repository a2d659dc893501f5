package userfile

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyASaveOfASimsFileIsNoticed(t *testing.T) {
	for name, noticed := range map[string]bool{
		"main.ts": true, "src/new.TS": true, "a.estest": true,
		"notes.txt": false, ".main.ts.swp": false, ".git/a.json": false, "node_modules/a.js": false,
	} {
		synctest.Test(t, func(t *testing.T) {
			folder := t.TempDir()
			write := func(name, content string) {
				path := filepath.Join(folder, name)
				if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(content), 0o644) != nil {
					t.Fatal("cannot write", path)
				}
			}
			write("main.ts", "old")
			awaitSave := Watch(folder)
			write(name, "saved")
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			if err := awaitSave(ctx); (err == nil) != noticed {
				t.Errorf("after saving %s, waiting gave %v", name, err)
			}
		})
	}
}

package script

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/host"
)

//go:embed starter
var starter embed.FS

// Scaffold writes a small project into dir, which it creates if need be. If any of
// its files is there already, it writes none.
func Scaffold(dir string) error {
	files, err := starterFiles(dir)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s exists already, so nothing was written. Choose another folder", filepath.Join(dir, name))
		}
	}
	for _, name := range names {
		if err := create(filepath.Join(dir, name), files[name]); err != nil {
			return fmt.Errorf("cannot start a project in %s: %w", dir, err)
		}
	}
	return nil
}

func create(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, strings.NewReader(text)); err != nil {
		return err
	}
	return os.Chmod(path, 0o644)
}

// starterFiles returns the text of each file by its path, for a project named after dir.
func starterFiles(dir string) (map[string]string, error) {
	files := map[string]string{"esengine.d.ts": host.Declarations}
	walkErr := fs.WalkDir(starter, "starter", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := starter.ReadFile(path)
		files[strings.TrimPrefix(path, "starter/")] = string(data)
		return err
	})
	absolute, pathErr := filepath.Abs(dir)
	name, nameErr := json.Marshal(filepath.Base(absolute))
	files[folder.ManifestName] = strings.Replace(files[folder.ManifestName], `"starter"`, string(name), 1)
	return files, errors.Join(walkErr, pathErr, nameErr)
}

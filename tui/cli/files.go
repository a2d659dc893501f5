package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// checkDestination reports why a file could not be written, where that shows beforehand.
func checkDestination(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder. Name a file in it", path)
	}
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}

// writeFile replaces a file whole or not at all.
func writeFile(path string, data []byte) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return createFile(path, data)
	case info.Mode().IsRegular():
		var target string
		if target, err = filepath.EvalSymlinks(path); err == nil {
			err = atomic.WriteFile(target, bytes.NewReader(data))
		}
	default:
		// Renaming onto a device or a named pipe would replace it.
		err = os.WriteFile(path, data, 0)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// createFile writes a file that must not exist. Claiming the name first also
// gives it the user's usual permissions, and not those of a temporary file.
func createFile(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err = cmp.Or(file.Close(), writeFile(path, data)); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

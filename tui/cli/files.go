package cli

import (
	"fmt"
	"os"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// checkOutput reports why the file that a flag names could not be written.
func checkOutput(path string, kind userfile.Kind) error {
	if isStream(path) {
		return nil
	}
	return userfile.Check(path, kind)
}

// writeOutput writes the file that a flag names, which may also be a device or a pipe.
func writeOutput(path string, kind userfile.Kind, data []byte) error {
	if !isStream(path) {
		return userfile.Write(path, kind, data)
	}
	if err := os.WriteFile(path, data, 0); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// Package course serves the sandbox, and can change in any release.
// It holds the built-in lessons and exercises, numbered in the order in which they are taken.
// A teacher's course has the same form, which docs/teachers.md describes.
package course

import "embed"

// Files is the course's folder.
//
//go:embed [0-9]* *.ts scripts/*.ts
var Files embed.FS

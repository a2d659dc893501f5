//go:build !unix

package ptytest

import "syscall"

func controlling() *syscall.SysProcAttr { return nil }

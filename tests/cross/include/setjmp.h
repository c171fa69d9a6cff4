/* WASI has no setjmp. cmocka.h names the type, and nothing here jumps. */
#ifndef CROSS_SETJMP_H
#define CROSS_SETJMP_H

typedef int jmp_buf[1];

#endif

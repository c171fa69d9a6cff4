/* Floats as JSON numbers, by the million: several times faster than printf. */
#ifndef CLI_DECIMAL_H
#define CLI_DECIMAL_H

/* The most characters that one number takes. */
#define CLI_DECIMAL_SIZE 24

/* Writes a finite float so that it reads back the same, and returns the end. Adds no NUL. */
char *cli_decimal(char *text, float value);

#endif

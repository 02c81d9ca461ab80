/* Macros that every NODElib header provides. */
#ifndef __OPTIONS_H__
#define __OPTIONS_H__

#define NL_EXTENSIONS 1

/* Programs put this before plain definitions, which C99's inline would leave unlinkable. */
#ifndef INLINE
#define INLINE
#endif

/* Other libraries export the short names. */
#define xmalloc _nodelib_xmalloc
#define xfree _nodelib_xfree

#endif

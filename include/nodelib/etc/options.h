/* Macros that every NODElib header provides. */
#ifndef NODAL_ETC_OPTIONS_H
#define NODAL_ETC_OPTIONS_H

#define NL_EXTENSIONS 1

/* Programs put this before plain definitions, which C99's inline would leave unlinkable. */
#ifndef INLINE
#define INLINE
#endif

/* Other libraries export the short names. */
#define xmalloc _nodelib_xmalloc
#define xfree _nodelib_xfree

#endif

# Probes are small programs written as NODElib's users wrote them; judge.py says how each is judged.
probes = {
  # These print what NODElib 1.31.2 printed, which is recorded in NAME.expected.
  'same': [
    'data_file', 'data_layout', 'data_matrix', 'data_series', 'data_series_text', 'data_user_method', 'data_views',
    'nn_activations', 'nn_backward', 'nn_create', 'nn_direct_writes', 'nn_file_format', 'nn_forward', 'nn_layout',
    'nn_legacy_files', 'nn_link', 'nn_locking', 'nn_offline_hooks', 'nn_offline_large', 'nn_offline_select',
    'nn_recurrent', 'nn_second_order', 'nn_train', 'nn_user_actfunc', 'nn_user_netfunc', 'nn_weights',
    'opt_descent', 'opt_engines', 'opt_errfunc', 'opt_layout', 'opt_linesearch', 'opt_loop', 'opt_quality',
    'solve_basis', 'solve_kmeans', 'solve_linear', 'solve_svd',
    'support_array', 'support_fatal', 'support_hash', 'support_headers', 'support_list', 'support_memory',
    'support_options', 'support_random', 'support_scan',
    'svm_files', 'svm_hooks', 'svm_kernels', 'svm_layout', 'svm_train',
  ],
  # These check themselves, where NODElib 1.31.2 was wrong.
  'fixed': [
    'data_bounds', 'data_file_large', 'data_file_layout', 'data_series_current', 'data_series_stats',
    'data_series_window', 'data_text_forms', 'data_text_locale', 'data_text_missing', 'data_text_refused',
    'data_text_write',
    'nn_bad_formats', 'nn_checkpoint', 'nn_curvature', 'nn_damaged_files', 'nn_direct_flags', 'nn_early_stopping',
    'nn_fresh_weights', 'nn_gradients', 'nn_hessian_matrix', 'nn_hv_fields', 'nn_long_formats', 'nn_misuse',
    'nn_no_valid_patterns', 'nn_own_arrays', 'nn_recurrent_gradients', 'nn_registered_names', 'nn_save_errors',
    'nn_save_locks', 'nn_save_precision', 'nn_save_user_weights',
    'opt_derivatives', 'opt_directions', 'opt_first_epoch', 'opt_levenberg', 'opt_negative_objective', 'opt_nist',
    'opt_not_finite', 'opt_results', 'opt_search_step', 'opt_writable_default',
    'solve_all', 'solve_centres', 'solve_clusters', 'solve_cutoff', 'solve_missing', 'solve_nist', 'solve_rank',
    'solve_slabs', 'solve_svd_shapes', 'solve_weighted',
    'support_array_ends', 'support_array_lvalue', 'support_edge_cases', 'support_fatal_hidden',
    'support_message_formats', 'support_messages', 'support_option_values', 'support_scan_lines',
    'support_xalloc_sizes', 'support_xalloc_tracking',
    'svm_awkward_input', 'svm_optimum', 'svm_save',
  ],
}

judge = find_program('judge.py')
samples = meson.project_source_root() / '..' / 'shared'
foreach folder, names : probes
  foreach name : names
    source = files(folder / name + '.c')
    probe = executable(name, source, c_args: '-Wno-unused-parameter', dependencies: nodal_dep)
    test(name, judge, args: [probe, source, samples], suite: 'conformance', timeout: 120)
  endforeach
endforeach

regretcheck_module(support LINKS tomlplusplus::tomlplusplus)
target_link_libraries(regretcheck_support PUBLIC Boost::headers fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
regretcheck_embed(regretcheck_support builtin_files ${PROJECT_SOURCE_DIR}/proofs-check *.toml *.json instances/*.toml coq/*.v)
